languages: [javascript]
