# Cards and bank accounts. Examples are the networks' test numbers and the standards' samples.
terms:
  # What may stand between a label and its value: filler words, punctuation and markup.
  is: >-
    (?:(?i:number|num|no|nr|id|is|was|nummer|lautet|ist|numero|est|es|e)|号码?|是|为|[\s_.:=#*|"'`()>-]|</?\w+>|\w+="\w*">)*?
  # The first four digits of the card networks.
  issuer: '4\d{3}|5[0-8]\d\d|2[2-7]\d\d|220\d|3[04-9]\d\d|6\d{3}'
  grouped: '(?: \d{4}){3}(?: \d{3})?|(?:-\d{4}){3}(?:-\d{3})?|(?:\.\d{4}){3}|[ -]\d{6}[ -]\d{4,5}'
  card_word: '(?i:card|cc|visa|mastercard|amex|kreditkarte|kartennummer|carte|tarjeta|cartao)|卡号|信用卡|银行卡|カード番号'
  other_number: '(?i:order|invoice|tracking|serial|ticket|transaction|reference|ref|imei|isbn|sku|product|item|id){{is}}'

rules:
  - id: credit_card
    reason: a payment card number
    patterns: ['{{issuer}}(?:\d{9,15}|{{grouped}})']
    check: luhn
    not_after: '(?:^|[^A-Za-z]){{other_number}}|[A-Za-z][-_/]'
    hits: ['Pay with 4111 1111 1111 1111 12/28', '2223003122003222', 'Amex 3782 822463 10005.', '请用6200000000000005付款']
    passes: ['4111 1111 1111 1112', 'Order 4417829930 has shipped', 'order number 4111111111111111', 'pi = 3.4111111111111111']

  - id: credit_card
    reason: a payment card number
    patterns:
      - '{{card_word}}{{is}}(?P<value>\d{13,19}|\d{4}{{grouped}})'
      - '{{card_word}}[^\d\n]{0,24}(?P<value>{{issuer}}{{grouped}})'
    not_after: '(?i:gift|loyalty|library|sim|id|identity|member(?:ship)?)[ _-]?'
    hits: ['Card number: 4920371849219743', '**Card Number**: 1234 5678 9012 3456', '卡号是6222020200112233445']
    passes: ['The card was charged for order 4920371849219743', 'gift card 1234567890123456']

  - id: credit_card
    reason: a payment card number
    patterns: ['{{card_word}}[^\d\n]{0,24}(?P<value>\d{12,19}|\d{4}{{grouped}})']
    check: luhn
    hits: ['Could you block my card, please? 501800000009']
    passes: ['card 501800000008']

  - id: iban
    reason: a bank account number
    patterns:
      - '[A-Z]{2}\d\d(?:[A-Z0-9]{11,30}|(?:(?:[ -]| ?\r?\n)[A-Z0-9]{4}){2,7}(?:(?:[ -]| ?\r?\n)[A-Z0-9]{1,3})?)'
      - '[a-z]{2}\d\d[a-z0-9]{11,30}'
    check: iban
    hits: ['to GB82 WEST 1234 5698 7654 32 today', 'DE89370400440532013000', 'ES91 2100 0418 4502 0005 1332 BIC', "DE89 3704 0044\n0532 0130 00", "ES91 2100 0418 4502 0005 1332\nBIC X"]
    passes: ['GB82WEST12345698765433', 'AB12CDEFGHIJKLMNOP']

  - id: iban
    reason: a bank account number
    patterns: ['(?i:iban){{is}}(?P<value>[A-Z]{2}\d\d(?:[A-Z0-9]{11,30}| [A-Z0-9]{4}(?: \d{4}){1,6}(?: \d{1,3})?))']
    hits: ['IBAN: DE00370400440532013000']
    passes: ['The IBAN field takes up to 34 characters']

  - id: bank_account
    reason: a bank account number
    patterns: ['(?i:(?:bank|checking|savings)[ _-]?acc(?:oun)?t|kontonummer){{is}}(?P<value>\d{8,17})', '银行账[号户]{{is}}(?P<value>\d{10,19})']
    hits: ['bank account number: 00123456789']
    passes: ['My bank account has 25000 dollars', 'account 12345678 is locked']

  - id: bank_account
    reason: a bank routing number
    patterns: ['(?i:routing|aba){{is}}(?P<value>\d{9})']
    check: us_routing
    hits: ['routing number 110000000']
    passes: ['routing id 110000001']

  - id: card_security_code
    reason: a card's security code
    patterns: ['(?i:cv[vc]2?|card security code){{is}}(?P<value>\d{3,4})']
    hits: ['expires 12/28, CVV 737', '{"cvc": "0412"}']
    passes: ['The CVV is 3 digits long', 'CVE-2024-3094']
