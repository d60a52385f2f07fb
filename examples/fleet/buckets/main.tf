variable "buckets" {
  type = map(object({ public = bool, tls = bool, logging = bool }))
}

# These are only warnings here. The fleet's policy decides where they are errors.
resource "validation_rules" "buckets" {
  for_each = var.buckets

  warning {
    condition = each.value.public
    summary   = "The bucket is public"
    code      = "bucket.public@${each.key}"
  }

  warning {
    condition = !each.value.tls
    summary   = "The bucket takes requests without TLS"
    code      = "bucket.tls@${each.key}"
  }

  warning {
    condition = !each.value.logging
    summary   = "Logging is off"
    code      = "bucket.logging@${each.key}"
  }
}
