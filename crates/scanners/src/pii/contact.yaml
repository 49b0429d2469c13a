# Ways to reach or recognise a person.
terms:
  # What may stand between a label and its value: filler words, punctuation and markup.
  is: >-
    (?:(?i:number|num|no|nr|id|is|was|nummer|lautet|ist|numero|est|es|e)|号码?|是|为|[\s_.:=#*|"'`()>-]|</?\w+>|\w+="\w*">)*?
  extension: '(?: ?(?:x|ext\.?) ?\d{1,5})?'
  country: '1|7|2[07]|2[1-69]\d|3[0-469]|3[578]\d|4[013-9]|42\d|5[1-8]|5[09]\d|6[0-6]|6[7-9]\d|8[1246]|8[58]\d|9[0-58]|9[679]\d'
  dialled: '(?:\(\+?\d{1,4}\)[ .-]?|\+)?\d{1,11}(?:(?:[ .-]|[ ]?\(\d{1,4}\)[ ]?)\d{2,8}){0,5}{{extension}}'
  phone_word: >-
    (?i:(?:tele)?phone|tel|mobile|cell|fax|whatsapp|telefon[eo]?|handy|portable|movil|celular)|电话|電話|手机|手機|전화|телефон
  other_number: '(?i:order|invoice|tracking|serial|ticket|part|model|sku|isbn|ref|reference|case|item|account|policy|id){{is}}'
  # Free-phone ranges, and the North American range kept for fiction.
  public_line: '^(?:\+?1[ .-]?)?\(?8(?:00|33|44|55|66|77|88)\)?[ .-]?\d{3}[ .-]?\d{4}$|^(?:\+\d\d[ -]?|\(?0)80[08]|^(?:\+86[ -]?)?400[ -]|^1[38]00[ -]'
  not_a_phone: '^(?:(?:19|20)\d\d[.-]\d\d?[.-]\d\d?|\d\d?[.-]\d\d?[.-](?:19|20)\d\d)\b|^\d+\.\d+$|^(?:19|20)\d\d[ -](?:19|20)\d\d$'
  octet: '25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d'
  name: '[A-Z][a-z]+(?:[''-]?[A-Z]?[a-z]+)?\.?'
  street_type: >-
    Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Ln|Drive|Dr|Court|Ct|Way|Place|Pl|Terrace|Circle|Parkway|Pkwy|Highway|Hwy|Crescent|Close|Trail|Square
  unit: '(?:\.?,? (?:Apt\.?|Apartment|Suite|Ste\.?|Unit|Flat|#) ?[A-Z]?\d{1,5}[A-Z]?)?'
  town: '(?:\.?,[ \n]{{name}}(?: {{name}}){0,2},? (?:[A-Z]{2},? \d{5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}))?'
  month: '(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?'
  year: '19[2-9]\d|20[0-4]\d'
  date: >-
    {{year}}[./年-]\d\d?[./月-]\d\d?日?|\d\d?[./-]\d\d?[./-](?:{{year}}|\d\d)|{{month}} \d\d?(?:st|nd|rd|th)?,? {{year}}|\d\d?(?:st|nd|rd|th|\.)? (?:of )?{{month}},? {{year}}

rules:
  - id: email
    reason: an e-mail address
    contact: true
    patterns: ['@[A-Za-z0-9][A-Za-z0-9-]*(?:\.[A-Za-z0-9][A-Za-z0-9-]*)+']
    check: email
    unless: '^git@|@(?:openssh|libssh)\.|\.target$'
    impersonal: >-
      (?i)^(?:support|help|info|contact|sales|hello|admin|billing|press|privacy|security|abuse|legal|careers|jobs|hr|team|office|service|feedback|marketing|orders|accounts|returns|wholesale|partner(?:ship)?s|[ei]nquiries|bookings?|reservations|events|media|complaints|postmaster|webmaster|customer\.?(?:service|support|care)|(?:do-?)?not?-?reply|you|your\.?(?:name|e?mail)|user(?:name)?|name|someone|example|test|(?:john|jane)[._]?doe)@|[@.](?:example|domain|your-?(?:domain|company))\.(?:com|org|net|edu)$|\.(?:example|test|invalid)$
    hits: ['Write to maria.lopez@gmail.com.', "<sean.o'neill+tax@mail.gov.ie>", '邮箱是li_wei@163.com谢谢', 'ann%40web.de']
    passes: ['icon@2x.png', 'lodash@4.17.21', 'git@github.com:a/b.git', 'ssh deploy@prod.acme.io', 'scp f deploy@prod.acme.io:/srv', 'self.w@h.to(dev)', 'https://bob:pw@db.acme.com/x', 'x = a@self.weight', '"\n@app.post"']

  - id: phone
    reason: a phone number
    contact: true
    patterns:
      - '\+{{country}}(?:\d{7,12}|[ .-]?(?:\(\d{1,4}\)[ .-]?)?\d{1,11}(?:[ .-]\d{2,8}){1,5}|[ .-]\d{7,11}){{extension}}'
    check: phone
    unless: '^(?:\D*\d){0,8}\D*$|^\+1(?:\D*\d){0,9}$|^\+\d+\.\d+$|^\+\d{1,3}(?:[ .]000)+$'
    not_after: '[\d)=+] ?|[A-Za-z]'
    impersonal: '{{public_line}}'
    hits: ['+44 20 7946 0958', 'on +1 (415) 555-2671.', '+4915123456789', '+46 (0)8 928 571 38', '+86 13812345678']
    passes: ['5+4915123456', '+37.774929123', 'grew by +1 234 567 890', 'UTC+0530']

  - id: phone
    reason: a phone number
    contact: true
    patterns:
      - '(?:(?:00)?1[ .-])?(?:\(\d{3}\)[ -]?\d{3}[ .-]\d{4}|\d{3}-\d{3}-\d{4}|\d{3}\.\d{3}\.\d{4}){{extension}}'
      - '\(0?\d\d\d?\d?\) ?\d{3,5}[ -]\d{3,4}'
      - '0[1-9]\d{0,3}(?: \d{3,4} \d{3,4}|-\d{3,4}-\d{4})'
      - '0[1-9](?:\.\d\d){4}|0[67](?: \d\d){4}|0[1-9]\d\d(?: \d\d){3}|07\d{3} \d{6}'
      - '1[3-9]\d[ -]\d{4}[ -]\d{4}'
    unless: '^(?:\D*\d){0,9}\D*$'
    not_after: '(?:^|[^A-Za-z]){{other_number}}|[A-Za-z][-/_]|(?:^|\s)[0-9a-fA-F]{2,4}:? |\d[:,]'
    impersonal: '{{public_line}}'
    hits: ['(415) 555-2671', 'Try 415.555.2671 x12', '020 7946 0958', '06 12 34 56 78', '138-1234-5678', '(11) 91234-5678']
    passes: ['Order 4417829930 has shipped', 'order 415-555-2671', '100 200 3000', '4f 06 12 34 56 78', '978-415-555-2671-3']

  - id: phone
    reason: a phone number
    contact: true
    patterns:
      - '{{phone_word}}{{is}}(?P<value>{{dialled}})'
      - '(?i:call|ring|text|reach(?:ed)?|contact|dial|phone)(?: (?:me|us|him|her|them|back|at|on))+:? (?P<value>{{dialled}})'
      - '(?i:(?:my|his|her|their) number is):? (?P<value>{{dialled}})'
    check: phone
    unless: '{{not_a_phone}}'
    impersonal: '{{public_line}}'
    hits: ['Phone: 4155552671', 'call me on 78 651 450', '手机号是13812345678', '{"mobile_number": "0490 39 07 81"}']
    passes: ['The phone costs 1200000', 'call me on 2026-03-14', 'Call 911', 'cell 0.12345678']

  - id: ip
    reason: an IP address
    severity: low
    patterns: ['{{octet}}(?:\.{{octet}}){3}']
    unless: '^(?:0|127|255)\.'
    not_after: '(?i:version|ver\.?|section|clause|release|build|firmware|chrome|safari|edge?)[ :="/]*|==|[A-Za-z][-_]'
    hits: ['from 203.0.113.45:8080', 'IP 10.20.30.40.']
    passes: ['127.0.0.1', 'version 1.2.3.4', '1.3.6.1.4.1', '999.1.1.1', 'netmask 255.255.255.0']

  - id: ip
    reason: an IP address
    severity: low
    patterns: ['[0-9A-Fa-f]{2,4}(?:::?[0-9A-Fa-f]{1,4}){2,7}']
    check: ipv6
    unless: '^(?:[0-9A-Fa-f]{2}:+)+[0-9A-Fa-f]{1,2}$|^\D*$'
    not_after: '[0-9A-Fa-f]:'
    hits: ['2001:db8::8a2e:370:7334', '[fe80::1ff:fe23:4567:890a]']
    passes: ['12:30:45', '00:1a:2b:3c:4d:5e:6f:70', 'add::face::bed']

  - id: address
    reason: a street address
    contact: true
    patterns:
      - '\d{1,5}[A-Z]? (?:[NSEW][EW]?\.? )?(?:(?:{{name}}|\d{1,3}(?:st|nd|rd|th)) ){1,3}{{street_type}}{{unit}}{{town}}'
      - '(?i:p\.? ?o\.? box) \d{1,6}{{town}}'
      - '\d{1,4}(?: bis)?,? (?i:rue|avenue|boulevard|impasse|allee|chemin|quai) (?:d[eu]s? |d''|la |l''){0,2}{{name}}(?: {{name}}){0,2}(?:,? \d{5} {{name}})?'
      - '(?:Calle|Avenida|Carrer|Paseo|Rua|Viale|Piazza|Corso) (?:d[aeio][ls]? |la ){0,2}{{name}}(?: {{name}}){0,2},? \d{1,3}'
      - 'Via (?:d[aeio]l{0,2}[aes]? )?{{name}}(?: {{name}})?,? \d{1,3},? \d{5} {{name}}'
      - '[A-Z][a-z]+(?:strasse|str\.|weg|gasse|platz|allee|straat|laan|gracht|gatan|vagen|veien) \d{1,3}[a-z]?(?:,? \d{4,5} {{name}})?'
      - '[市区县][一-龥]{2,8}[路街道巷]\d{1,5}号(?:\d{1,4}[室楼栋])?'
    unless: '^\S+ (?:The|A|An|In|On|One|Two|Hard|Flash|Disk|Wheel|Supreme|High|District|Federal|First|Second|Third|Best)\b|(?:Supreme|Wall|Google|Tennis|Flash|Hard|Wheel) (?:Court|Street|Drive)'
    hits: ['at 742 Evergreen Terrace, Springfield, OR 97477', '510 W 15th Ave', '12 rue de la Paix', 'Hauptstraße 5, 10115 Berlin', '北京市朝阳区建国路88号']
    passes: ['In 1973 The Court ruled', 'the 2008 Wall Street crash', 'a 4 Wheel Drive', 'walk 3 blocks down the road']

  - id: date_of_birth
    reason: a date of birth
    contact: true
    patterns:
      - '(?:(?i:date[ _-]?of[ _-]?birth|birth[ _-]?date|d\.?o\.?b|my birthday|I was born(?: on)?|geburtsdatum|date de naissance|fecha de nacimiento|data de nascimento)|出生日期|生年月日){{is}}(?P<value>{{date}})'
    hits: ['DOB: 1987-06-02', 'I was born on March 3rd, 1990', '**Date of Birth**: 14/08/1971', '出生日期：1990年3月3日']
    passes: ['Einstein was born on 14 March 1879', 'The date of birth field is required', 'Due 1987-06-02']
