<?xml version="1.0" encoding="utf-8"?>
<users>
  <row Id="-1" DisplayName="Community" Reputation="1" CreationDate="2019-12-01T00:00:00.000" />
  <row Id="1" DisplayName="Sample Drinker" Reputation="101" CreationDate="2019-12-01T00:00:00.000" AboutMe="&lt;p&gt;I like &lt;b&gt;tea&lt;/b&gt;.&lt;/p&gt;" />
  <row Id="2" DisplayName="sample drinker" Reputation="15" CreationDate="2019-12-02T00:00:00.000" />
</users>
