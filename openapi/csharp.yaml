# For openapi-generator.
generatorName: csharp
globalProperties:
  apiTests: false
  modelTests: false
additionalProperties:
  packageName: PassGo
  disallowAdditionalPropertiesIfNotPresent: false
