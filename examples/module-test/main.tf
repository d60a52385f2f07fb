# A module for a pool of servers, cut down to its rules. README.md shows how it is kept.

variable "min_size" {
  type    = number
  default = 1
}

variable "max_size" {
  type    = number
  default = 3
}

variable "free_addresses" {
  description = "The room in the pool's subnet. For a new subnet it is known only at apply."
  type        = number
  default     = 250
}

resource "validation_rules" "pool" {
  error {
    condition = var.min_size > var.max_size
    summary   = "min_size is greater than max_size"
    code      = "size.order"
  }

  error {
    condition = var.max_size > var.free_addresses
    summary   = "The subnet has no room for ${var.max_size} servers"
    code      = "subnet.room"
  }

  warning {
    condition = var.min_size == 0
    summary   = "The pool can shrink to no servers"
    code      = "size.zero"
  }
}

# A test cannot read a child module's resource, but it can read an output. It is null outside tests.
output "error_codes" {
  value = validation_rules.pool.error_codes
}
