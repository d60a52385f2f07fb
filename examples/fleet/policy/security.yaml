contact: "#security"
enforce:
  - bucket.public
  # TLS is enforced in two stages: in production now, and everywhere from a date.
  - rule: bucket.tls
    stack: "*/prod"
  - rule: bucket.tls
    from: 2040-01-01
