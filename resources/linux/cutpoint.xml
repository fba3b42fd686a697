<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cutpoint-project">
    <comment>Cutpoint project</comment>
    <sub-class-of type="application/json"/>
    <icon name="cutpoint"/>
    <glob pattern="*.cutpoint"/>
  </mime-type>
  <mime-type type="application/x-cutpoint-lesson">
    <comment>Cutpoint lesson</comment>
    <sub-class-of type="application/json"/>
    <icon name="cutpoint"/>
    <glob pattern="*.cutlesson"/>
  </mime-type>
</mime-info>
