module "buckets" {
  source = "../../buckets"
  buckets = {
    www    = { public = true, logging = true }
    orders = { public = false, logging = true }
  }
}
