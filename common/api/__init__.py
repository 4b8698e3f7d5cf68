"""What all of the REST API shares: reading requests, the error shape and the OpenAPI schema."""
