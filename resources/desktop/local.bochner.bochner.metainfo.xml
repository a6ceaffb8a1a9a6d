<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <!-- An id is a domain name reversed. The project has no domain, and nobody can own one in "local". -->
  <id>local.bochner.bochner</id>
  <name>Bochner</name>
  <summary>Explore random features for kernel machines</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Pick data, a kernel and a number of features, and see Fourier features and random binning
      beside exact kernel ridge. Their decision boundaries, kernel error, test error and time are
      redrawn as you move a slider.
    </p>
    <ul>
      <li>Open a CSV file, workbook, LIBSVM or ARFF file, or a picture</li>
      <li>Search for the best model, and see which columns matter and where it errs</li>
      <li>Follow guided lessons, or write your own</li>
      <li>Export figures as PNG, PDF or SVG, and models as ONNX or Python</li>
    </ul>
  </description>
  <launchable type="desktop-id">bochner.desktop</launchable>
  <provides>
    <binary>bochner</binary>
    <mediatype>application/x-bochner-workspace</mediatype>
    <mediatype>application/x-bochner-model</mediatype>
    <mediatype>application/x-bochner-lesson</mediatype>
    <mediatype>text/csv</mediatype>
    <mediatype>text/tab-separated-values</mediatype>
    <mediatype>application/vnd.openxmlformats-officedocument.spreadsheetml.sheet</mediatype>
    <mediatype>application/vnd.oasis.opendocument.spreadsheet</mediatype>
    <mediatype>text/x-arff</mediatype>
    <mediatype>text/x-libsvm</mediatype>
    <mediatype>image/png</mediatype>
    <mediatype>image/jpeg</mediatype>
    <mediatype>image/gif</mediatype>
    <mediatype>image/bmp</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
