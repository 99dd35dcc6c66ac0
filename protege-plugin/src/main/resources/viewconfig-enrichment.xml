<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <VSNode splits="0.2 0.8">
    <HSNode splits="0.62 0.38">
      <CNode>
        <Component label="Class or concept hierarchy"><Property id="pluginId" value="org.ontoenrich.protege.Hierarchy"/></Component>
      </CNode>
      <CNode>
        <Component label="Place"><Property id="pluginId" value="org.ontoenrich.protege.Place"/></Component>
      </CNode>
    </HSNode>
    <HSNode splits="0.62 0.38">
      <VSNode splits="0.7 0.3">
        <CNode>
          <Component label="Suggestions"><Property id="pluginId" value="org.ontoenrich.protege.Suggestions"/></Component>
        </CNode>
        <CNode>
          <Component label="Evidence"><Property id="pluginId" value="org.ontoenrich.protege.Evidence"/></Component>
          <Component label="Selected entity"><Property id="pluginId" value="org.protege.editor.owl.SelectedEntityView"/></Component>
        </CNode>
      </VSNode>
      <VSNode splits="0.27 0.48 0.25">
        <CNode>
          <Component label="Neighbor set"><Property id="pluginId" value="org.ontoenrich.protege.Neighbors"/></Component>
        </CNode>
        <CNode>
          <Component label="Labelled association rules"><Property id="pluginId" value="org.ontoenrich.protege.Rules"/></Component>
        </CNode>
        <CNode>
          <Component label="Candidate placements"><Property id="pluginId" value="org.ontoenrich.protege.Candidates"/></Component>
        </CNode>
      </VSNode>
    </HSNode>
  </VSNode>
</layout>
