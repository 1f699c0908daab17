# For openapi-generator.
generatorName: java
library: native
globalProperties:
  apiTests: false
  modelTests: false
additionalProperties:
  invokerPackage: passgo
  apiPackage: passgo.api
  modelPackage: passgo.model
  artifactId: passgo-client
  openApiNullable: false
  hideGenerationTimestamp: true
  disallowAdditionalPropertiesIfNotPresent: false
