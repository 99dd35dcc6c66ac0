<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension id="Workbench" point="org.protege.editor.core.application.EditorKitHook">
    <class value="org.ontoenrich.protege.editor.Workbench"/>
    <editorKitId value="OWLEditorKit"/>
  </extension>
  <extension id="EnrichmentTab" point="org.protege.editor.core.application.WorkspaceTab">
    <label value="Enrichment"/>
    <class value="org.protege.editor.owl.ui.OWLWorkspaceViewsTab"/>
    <index value="X"/>
    <editorKitId value="OWLEditorKit"/>
    <defaultViewConfigFileName value="viewconfig-enrichment.xml"/>
  </extension>
  <extension id="Enrich" point="org.protege.editor.core.application.EditorKitMenuAction">
    <name value="Enrich"/>
    <class value="org.ontoenrich.protege.views.EnrichAction"/>
    <toolTip value="Finds what the ontology lacks, from your documents"/>
    <path value="org.protege.editor.owl.menu.tools/SlotG-A"/>
    <editorKitId value="OWLEditorKit"/>
  </extension>
  <extension id="Preferences" point="org.protege.editor.core.application.preferencespanel">
    <label value="Ontoenrich"/>
    <class value="org.ontoenrich.protege.views.PreferencesPanel"/>
  </extension>

  <extension id="Suggestions" point="org.protege.editor.core.application.ViewComponent">
    <label value="Suggestions"/>
    <class value="org.ontoenrich.protege.views.SuggestionsView"/>
    <headerColor value="@org.protege.ontologycolor"/>
    <category value="Enrichment"/>
  </extension>
  <extension id="Evidence" point="org.protege.editor.core.application.ViewComponent">
    <label value="Evidence"/>
    <class value="org.ontoenrich.protege.views.EvidenceView"/>
    <headerColor value="@org.protege.ontologycolor"/>
    <category value="Enrichment"/>
  </extension>
  <extension id="Hierarchy" point="org.protege.editor.core.application.ViewComponent">
    <label value="Class or concept hierarchy"/>
    <class value="org.ontoenrich.protege.views.HierarchyView"/>
    <headerColor value="@org.protege.classcolor"/>
    <category value="Enrichment"/>
  </extension>
  <extension id="Place" point="org.protege.editor.core.application.ViewComponent">
    <label value="Place"/>
    <class value="org.ontoenrich.protege.views.PlaceView"/>
    <headerColor value="@org.protege.classcolor"/>
    <category value="Enrichment"/>
  </extension>
  <extension id="Neighbors" point="org.protege.editor.core.application.ViewComponent">
    <label value="Neighbor set"/>
    <class value="org.ontoenrich.protege.views.ConceptView$Neighbors"/>
    <headerColor value="@org.protege.classcolor"/>
    <category value="Enrichment"/>
  </extension>
  <extension id="Rules" point="org.protege.editor.core.application.ViewComponent">
    <label value="Labelled association rules"/>
    <class value="org.ontoenrich.protege.views.ConceptView$Rules"/>
    <headerColor value="@org.protege.classcolor"/>
    <category value="Enrichment"/>
  </extension>
  <extension id="Candidates" point="org.protege.editor.core.application.ViewComponent">
    <label value="Candidate placements"/>
    <class value="org.ontoenrich.protege.views.ConceptView$Candidates"/>
    <headerColor value="@org.protege.classcolor"/>
    <category value="Enrichment"/>
  </extension>
</plugin>
