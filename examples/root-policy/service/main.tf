variable "name" {
  description = "Tells the calls of this module apart, also in the codes of its rules."
  type        = string
  default     = "service"
}

variable "spot" {
  type    = bool
  default = false
}

variable "public" {
  type    = bool
  default = false
}

variable "size" {
  description = "Deprecated: the service now sizes itself."
  type        = string
  default     = null
}

resource "validation_rules" "inputs" {
  error {
    condition = var.spot
    summary   = "Spot instances can stop at any time"
    code      = "svc.spot@${var.name}"
  }

  error {
    condition = var.public
    summary   = "The service is open to the internet"
    code      = "security.public@${var.name}"
  }

  warning {
    condition = var.size != null
    summary   = "The size input is deprecated"
    code      = "svc.deprecated.size@${var.name}"
  }
}
