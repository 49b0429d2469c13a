languages: [rust]
