variable "buckets" {
  description = "Each key is a bucket's name in the cloud. No other bucket can have that name, so it makes a good subject."
  type        = map(object({ public = bool, tls = bool, logging = bool }))
}

# These are only warnings here. The fleet's policy decides where they are errors.
resource "validation_rules" "buckets" {
  for_each = var.buckets

  warning {
    condition = each.value.public
    summary   = "The bucket is public"
    code      = "security.public@${each.key}"
  }

  warning {
    condition = !each.value.tls
    summary   = "The bucket takes requests without TLS"
    code      = "security.tls@${each.key}"
  }

  warning {
    condition = !each.value.logging
    summary   = "Logging is off"
    code      = "ops.logging@${each.key}"
  }
}
