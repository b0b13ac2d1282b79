<?xml version="1.0" encoding="utf-8"?>
<postlinks>
  <row Id="1" PostId="20" RelatedPostId="10" LinkTypeId="3" />
  <row Id="2" PostId="10" RelatedPostId="20" LinkTypeId="1" />
  <row Id="3" PostId="20" RelatedPostId="999" LinkTypeId="3" />
</postlinks>
