<?xml version="1.0" encoding="utf-8"?>
<comments>
  <row Id="1" PostId="12" Score="2" Text="Or *less*." CreationDate="2020-01-02T10:00:00.000" UserId="1" />
  <row Id="2" PostId="10" Score="0" Text="Which kind?" CreationDate="2020-01-01T10:00:00.000" UserDisplayName="Sample Leaver" />
  <row Id="3" PostId="999" Score="0" Text="An orphan." CreationDate="2020-01-01T10:00:00.000" UserId="1" />
</comments>
