provider "validation" {
  waiver {
    rule    = "disk.size@data"
    reason  = "It holds the archive until that moves to object storage"
    expires = "2040-01-01"
  }
}
