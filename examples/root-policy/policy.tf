provider "validation" {
  promote_warnings = ["svc.deprecated.*"]

  waiver {
    rule    = "svc.spot@batch"
    reason  = "Batch jobs can be run again"
    expires = "2040-01-01"
  }
}
