# For openapi-generator.
generatorName: typescript-fetch
additionalProperties:
  npmName: passgo-client
  supportsES6: true
