languages: [php, hack]
