# National numbers and documents. A checksum counts alone only in a layout that nothing else has.
terms:
  # What may stand between a label and its value: filler words, punctuation and markup.
  is: >-
    (?:(?i:number|num|no|nr|id|is|was|nummer|lautet|ist|numero|est|es|e)|号码?|是|为|[\s_.:=#*|"'`()>-]|</?\w+>|\w+="\w*">)*?
  document: '[A-Za-z]{0,3}-?[A-Z]?\d[A-Z0-9]{4,17}(?:-[A-Z0-9]{1,5}){0,3}|[A-Z]?\d{3,4}(?:-\d{2,5}){2,4}'
  other_number: '(?i:order|invoice|tracking|serial|ticket|part|model|sku|isbn|ref|reference|case|item){{is}}'

rules:
  - id: ssn
    reason: a US social security number
    patterns: ['\d{3}-\d\d-\d{4}']
    unless: '^(?:000|666)|-00-|0000$|^9\d\d-(?:[0-4]|6[6-9])'
    not_after: '(?:^|[^A-Za-z]){{other_number}}|[A-Za-z][-/]'
    hits: ['It is 536-22-8741.', 'Lee,536-22-8741,Ohio', '912-70-1234']
    passes: ['000-12-3456', 'part number 536-22-8741', '2024-536-22-8741', 'Call 536-228-7410']

  - id: ssn
    reason: a US social security number
    patterns: ['(?:(?i:ssn|itin|social[ _-]?security|my social)|SS#|社会安全){{is}}(?P<value>\d{3}[ .-]?\d\d[ .-]?\d{4})']
    unless: '^000'
    hits: ['SSN: 536228741', 'my social security number is 536 22 8741', '{"ssn": "900-12-3456"}']
    passes: ['Social security paid 536228741 dollars', 'SSN: 000-00-0000']

  - id: uk_nino
    reason: a UK national insurance number
    patterns:
      - '[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z](?: \d\d \d\d \d\d [A-D]|\d{6}[A-D])'
      - '(?:(?i:national[ _]insurance)|NINO|NI){{is}}(?P<value>[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D])'
    not_after: '(?:^|[^A-Za-z]){{other_number}}|[A-Za-z0-9][-/_:]?'
    unless: '^(?:BG|GB|NK|KN|TN|NT|ZZ)|^[A-F0-9]+$'
    hits: ['JG 10 37 59 A', 'NI number: QQ123456C']
    passes: ['serial JG103759A', 'ZZ123456A', 'AB123456C']

  - id: uk_nino
    reason: a UK national insurance number
    patterns: ['(?:(?i:national[ _]insurance|nino)|NI){{is}}(?P<value>[A-F]{2}\d{6}[A-D])']
    hits: ['National Insurance number AB123456C']
    passes: ['commit AB123456C']

  - id: uk_nhs
    reason: an NHS number
    patterns: ['(?i:nhs){{is}}(?P<value>\d{3}[ -]?\d{3}[ -]?\d{4})']
    check: uk_nhs
    hits: ['NHS number 943 476 5919']
    passes: ['NHS number 943 476 5918']

  - id: cn_resident_id
    reason: a Chinese resident identity number
    patterns: ['[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dXx]']
    check: cn_resident_id
    hits: ['号码11010519491231002X已登记']
    passes: ['110105194912310021']

  - id: cn_resident_id
    reason: a Chinese resident identity number
    patterns: ['身份[证證]{{is}}(?P<value>\d{17}[\dXx])']
    hits: ['身份证号码：110105194912310021']
    passes: ['身份证号码有18位']

  - id: in_aadhaar
    reason: an Indian Aadhaar number
    patterns: ['(?:(?i:aadhaa?r(?: card)?|uidai)|आधार){{is}}(?P<value>[2-9]\d{3}[ -]?\d{4}[ -]?\d{4})']
    hits: ['Aadhaar: 2345 6789 0123']
    passes: ['Aadhaar covers 1300000000 people']

  - id: in_aadhaar
    reason: an Indian Aadhaar number
    # The optional group makes a longer row of numbers fail.
    patterns: ['[2-9]\d{3} \d{4} \d{4}(?: \d+)?']
    check: verhoeff
    unless: '.{15}|^20\d\d 20'
    not_after: '\d[ ,]+|{{other_number}}'
    hits: ['Mine is 9999 4105 7058.']
    passes: ['9999 4105 7059', '1000 9999 4105 7058', '9999 4105 7058 1234']

  - id: in_pan
    reason: an Indian permanent account number
    patterns: ['[A-Z]{3}[PCHFATBLJG][A-Z]\d{4}[A-Z]', 'PAN(?i: card)?{{is}}(?P<value>[A-Z]{5}\d{4}[A-Z])']
    not_after: '(?:^|[^A-Za-z]){{other_number}}|[A-Za-z0-9][-/_]?'
    unless: '^[A-F0-9]+$'
    hits: ['AAAPZ1234C', 'PAN: QWERT1234Y']
    passes: ['model AAAPZ1234C', 'QWERT1234Y']

  - id: br_cpf
    reason: a Brazilian CPF number
    patterns: ['\d{3}\.\d{3}\.\d{3}-\d\d']
    check: br_cpf
    hits: ['529.982.247-25']
    passes: ['529.982.247-26', '111.111.111-11']

  - id: br_cpf
    reason: a Brazilian CPF number
    patterns: ['(?i:cpf){{is}}(?P<value>\d{3}\.?\d{3}\.?\d{3}-?\d\d)']
    unless: '^000'
    hits: ['Meu CPF é 52998224725']
    passes: ['CPF: 000.000.000-00']

  - id: de_tax_id
    reason: a German tax identification number
    patterns: ['(?i:steuer-?(?:id|identifikations)|identifikations|idnr|tax[ _]id){{is}}(?P<value>\d\d ?\d{3} ?\d{3} ?\d{3})']
    check: de_tax_id
    hits: ['Steuer-ID: 86 095 742 719', 'Meine Steueridentifikationsnummer lautet 86095742719']
    passes: ['Steuer-ID: 86095742718']

  - id: fr_nir
    reason: a French social security number
    patterns: ['[12][ .]?\d\d[ .]?(?:0[1-9]|1[0-2])[ .]?(?:\d\d|2[AB])[ .]?\d{3}[ .]?\d{3}[ .]?\d\d']
    check: fr_nir
    not_after: '{{other_number}}'
    hits: ['2 69 05 49 588 157 80', '269054958815780']
    passes: ['269054958815781']

  - id: es_dni
    reason: a Spanish identity number
    patterns:
      # Alone, not with a letter that is also a hex digit or a unit.
      - '\d{8}-?[HJNPQRV-Z]'
      - '[XYZ]-?\d{7}-?[A-Z]'
      - '(?i:dni|nif|documento)\b[^\d\n]{0,20}(?P<value>\d\d\.?\d{3}\.?\d{3}[ -]?[A-Za-z])'
    check: es_dni
    not_after: '(?:^|[^A-Za-z]){{other_number}}|[A-Za-z0-9][-/_]'
    hits: ['12345678Z', 'NIE X1234567L', 'Mi DNI es 12.345.678-Z']
    passes: ['12345678Y', 'order 12345678Z', 'heap 72916277K']

  - id: it_fiscal_code
    reason: an Italian fiscal code
    patterns: ['[A-Z]{6}\d\d[A-EHLMPRST]\d\d[A-Z]\d{3}[A-Z]']
    check: it_fiscal_code
    hits: ['RSSMRA85T10A562S']
    passes: ['RSSMRA85T10A562T']

  - id: pl_pesel
    reason: a Polish PESEL number
    patterns: ['(?i:pesel)[^\d\n]{0,16}(?P<value>\d{11})']
    check: pl_pesel
    hits: ['Mój PESEL to 44051401359']
    passes: ['PESEL 44051401358']

  - id: nl_bsn
    reason: a Dutch citizen service number
    patterns: ['(?i:bsn|burgerservice){{is}}(?P<value>\d{9})']
    check: nl_bsn
    hits: ['Mijn BSN is 111222333']
    passes: ['BSN 111222334']

  - id: passport
    reason: a passport number
    patterns: ['(?:(?i:passport|reisepass|passeport|pasaporte|passaporte|passaporto)|护照|護照){{is}}(?P<value>[A-Z]{0,2}\d[A-Z0-9]{5,9})']
    hits: ['Passport: N86542208', 'my passport number is 531761230', '护照号码E12345678']
    passes: ['My passport expires in 2031', 'passport-jwt 4.0.1']

  - id: driver_license
    reason: a driving licence number
    patterns:
      - '(?:(?i:driv(?:er''?s?''?|ing)[ _-]?licen[cs]e|fuhrerschein|permis de conduire)|驾驶证|DL ?#){{is}}(?P<value>{{document}}|[A-Z9]{5}\d{6}[A-Z0-9]{5})'
    hits: ["My driver's license number is F162823540116", 'driving licence: MORGA657054SM9IJ', 'drivers_license=2270-66-1551']
    passes: ["I got my driver's license in 2019", 'License: Apache-2.0']
