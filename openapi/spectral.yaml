extends: ["spectral:oas"]
overrides:
  # The constants are there for generators, and no field refers to them.
  - files:
      - "**#/components/schemas/ActionType"
      - "**#/components/schemas/EventType"
      - "**#/components/schemas/Phase"
      - "**#/components/schemas/ProblemCode"
    rules:
      oas3-unused-component: "off"
