languages: [xml]
