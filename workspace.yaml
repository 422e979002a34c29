load_from:
  - python_module:
      module_name: xt_assets.definitions
      location_name: xt
