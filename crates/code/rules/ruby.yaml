languages: [ruby]
