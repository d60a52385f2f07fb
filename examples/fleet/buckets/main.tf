variable "buckets" {
  type = map(object({ public = bool, logging = bool }))
}

resource "validation_rules" "buckets" {
  for_each = var.buckets

  # Only a warning here. The fleet's policy file makes it an error.
  warning {
    condition = each.value.public
    summary   = "The bucket is public"
    code      = "security.public@${each.key}"
  }

  warning {
    condition = !each.value.logging
    summary   = "Logging is off"
    code      = "audit.logging@${each.key}"
  }
}
