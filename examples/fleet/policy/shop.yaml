contact: "#shop"
waivers:
  - rule: security.public@shop-www
    stack: shop/prod
    reason: The web site, SEC-142
    expires: never
