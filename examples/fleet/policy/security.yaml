contact: "#security"
enforce:
  - security.*
