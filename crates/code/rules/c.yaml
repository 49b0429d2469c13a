languages: [c, cpp, objc]
