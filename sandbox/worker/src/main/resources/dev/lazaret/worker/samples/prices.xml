<?xml version="1.0" encoding="UTF-8"?>
<Quotation xmlns="urn:example:quotation">
  <!-- A remark in the source -->
  <Line><Item>Mooring rope, 12 mm</Item><Price currency="EUR">2.15</Price></Line>
  <Line><Item>Fender, white</Item><Price currency="EUR">18.4</Price></Line>
  <Line><Item>Brass cleat</Item><Price currency="EUR">7.9</Price></Line>
</Quotation>
