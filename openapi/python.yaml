# For openapi-python-client.
project_name_override: passgo-client
package_name_override: passgo_client
literal_enums: true
content_type_overrides:
  image/png: application/octet-stream
  image/svg+xml: text/plain
  image/*: application/octet-stream
