# For openapi-generator.
generatorName: kotlin
globalProperties:
  apiTests: false
  modelTests: false
additionalProperties:
  packageName: passgo
  artifactId: passgo-client
