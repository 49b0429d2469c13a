languages: [shell]
