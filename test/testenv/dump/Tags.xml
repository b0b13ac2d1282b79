<?xml version="1.0" encoding="utf-8"?>
<tags>
  <row Id="1" TagName="green-tea" Count="2" ExcerptPostId="30" />
</tags>
