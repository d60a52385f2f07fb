variable "cidr" {
  description = "Deprecated: use cidr_blocks."
  type        = string
  default     = null
}

variable "cidr_blocks" {
  type    = list(string)
  default = []
}

variable "flow_logs" {
  type    = bool
  default = false
}

resource "validation_rules" "inputs" {
  warning {
    condition = var.cidr != null
    summary   = "The cidr input is deprecated"
    details   = "Use cidr_blocks. Version 3 of this module drops cidr."
    code      = "vpc.old_cidr"
  }

  warning {
    condition = !var.flow_logs
    summary   = "Flow logs are off"
    code      = "audit.flow_logs"
  }
}

output "cidr_blocks" {
  value = var.cidr == null ? var.cidr_blocks : [var.cidr]
}
