<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sepal">
    <comment>Sepal project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="sepal"/>
    <glob pattern="*.sepal"/>
  </mime-type>
</mime-info>
