# For openapi-generator.
generatorName: go
gitHost: example.com
gitUserId: passgo
gitRepoId: client
globalProperties:
  apiTests: false
  modelTests: false
additionalProperties:
  packageName: passgo
  # Without this, a reply with a new field cannot be read.
  disallowAdditionalPropertiesIfNotPresent: false
