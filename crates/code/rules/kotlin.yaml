languages: [kotlin]
