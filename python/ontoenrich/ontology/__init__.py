"""Any syntax, or a live owlready2 ontology, as concepts, names, hierarchy and relations."""
