<?xml version="1.0" encoding="utf-8"?>
<posthistory>
  <row Id="2" PostHistoryTypeId="5" PostId="10" CreationDate="2020-01-01T09:00:00.000" Text="#Bitter&#xD;&#xA;Mine is _bitter_." />
  <row Id="1" PostHistoryTypeId="2" PostId="10" CreationDate="2020-01-01T08:30:15.250" Text="The first wording." />
  <row Id="3" PostHistoryTypeId="10" PostId="20" CreationDate="2020-02-02T00:00:00.000" Comment="101" />
</posthistory>
