<?xml version="1.0" encoding="utf-8"?>
<!-- Sample data, written for the tests. The rows are out of order on purpose. -->
<posts>
  <row Id="12" PostTypeId="2" ParentId="10" CreationDate="2020-01-02T09:00:00.000" Score="7" OwnerUserId="2" Body="&lt;p&gt;Steep for &lt;strong&gt;three&lt;/strong&gt; minutes at 10&lt;sup&gt;2&lt;/sup&gt; degrees.&lt;/p&gt;" ContentLicense="CC BY-SA 4.0" />
  <row Id="10" PostTypeId="1" AcceptedAnswerId="13" CreationDate="2020-01-01T08:30:15.250" LastActivityDate="2020-01-03T10:00:00.000" Score="5" ViewCount="120" OwnerUserId="1" Title="How long should green tea steep?" Tags="&lt;green-tea&gt;&lt;c++&gt;" Body="&lt;h1&gt;Bitter&lt;/h1&gt;&lt;p&gt;Mine is &lt;em&gt;bitter&lt;/em&gt;.&lt;/p&gt;" ContentLicense="CC BY-SA 4.0" />
  <row Id="13" PostTypeId="2" ParentId="10" CreationDate="2020-01-03T10:00:00.000" Score="-1" OwnerDisplayName="Sample Leaver" Body="&lt;p&gt;绿茶泡两分钟&#x0E;就好 &#xD83C;&#xDF75;&lt;/p&gt;" />
  <row Id="20" PostTypeId="1" CreationDate="2020-02-01T00:00:00.000" ClosedDate="2020-02-02T00:00:00.000" OwnerUserId="-1" Title="?" Tags="|green-tea|Oolong|a|b|c|d|" Body="&lt;p&gt;See &lt;a href=&quot;https://tea.example/questions/10/how-long-should-green-tea-steep&quot;&gt;this&lt;/a&gt; and &lt;a href=&quot;/a/12&quot;&gt;that&lt;/a&gt;.&lt;/p&gt;" />
  <row Id="21" PostTypeId="2" ParentId="999" CreationDate="2020-02-01T00:00:00.000" Body="An orphan." />
  <row Id="30" PostTypeId="4" CreationDate="2020-01-01T00:00:00.000" Body="Tea that is not oxidised." />
  <row Id="31" PostTypeId="7" CreationDate="2020-01-01T00:00:00.000" Body="A help page." />
</posts>
