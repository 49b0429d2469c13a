extends: default
action: block
