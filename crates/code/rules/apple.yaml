languages: [swift, objc]
