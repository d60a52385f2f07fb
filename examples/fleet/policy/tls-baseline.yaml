baseline:
  - {rule: "security.tls@wiki-uploads", stack: "wiki/prod", reason: "Older than the rule", expires: "2040-01-01"}
