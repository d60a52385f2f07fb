# A rule for each item of a list.
#
#   terraform apply                   warns about each of two disks
#   terraform plan -var max_size=100  fails for logs, as only data has a waiver

variable "disks" {
  type = list(object({ name = string, size = number, encrypted = bool }))
  default = [
    { name = "boot", size = 20, encrypted = true },
    { name = "data", size = 500, encrypted = false },
    { name = "logs", size = 200, encrypted = false },
  ]
}

variable "max_size" {
  type    = number
  default = 1000
}

resource "validation_rules" "size" {
  dynamic "error" {
    for_each = var.disks
    content {
      condition = error.value.size > var.max_size
      summary   = "Disk ${error.value.name} is too large"
      details   = "It has ${error.value.size} GB, and the limit is ${var.max_size}."
      code      = "disk.size@${error.value.name}"
    }
  }
}

resource "validation_rules" "encryption" {
  dynamic "warning" {
    for_each = var.disks
    content {
      condition = !warning.value.encrypted
      summary   = "Disk is not encrypted"
      details   = "Set encrypted to true on ${warning.value.name}."
      code      = "disk.encryption@${warning.value.name}"
    }
  }
}
