<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-bochner-workspace">
    <comment>Bochner workspace</comment>
    <sub-class-of type="application/zip"/>
    <icon name="bochner"/>
    <glob pattern="*.bochner"/>
  </mime-type>
  <mime-type type="application/x-bochner-model">
    <comment>Bochner model</comment>
    <sub-class-of type="application/zip"/>
    <icon name="bochner"/>
    <glob pattern="*.bochner-model"/>
  </mime-type>
  <mime-type type="application/x-bochner-lesson">
    <comment>Bochner lesson</comment>
    <sub-class-of type="application/json"/>
    <icon name="bochner"/>
    <glob pattern="*.bochner-lesson"/>
  </mime-type>
  <mime-type type="text/x-arff">
    <comment>ARFF data</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.arff"/>
  </mime-type>
  <mime-type type="text/x-libsvm">
    <comment>LIBSVM data</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.libsvm"/>
    <glob pattern="*.svmlight"/>
  </mime-type>
</mime-info>
