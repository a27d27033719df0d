<?xml version="1.0" encoding="shift_jis"?>
<Galaxy>
<Links>
<Link><PlanetIDs><int>0</int><int>1</int></PlanetIDs></Link>
<Link><PlanetIDs><int>1</int><int>2</int></PlanetIDs></Link>
</Links>
<Planets>
<Planet><Name>すばる</Name><ID>0</ID><Position><X>0.0</X><Y>0.5</Y></Position></Planet>
<Planet><Name>火星</Name><ID>1</ID><Position><X>0.25</X><Y>0.5</Y></Position></Planet>
<Planet><Name>シリウス</Name><ID>2</ID><Position><X>0.5</X><Y>0.5</Y></Position></Planet>
</Planets>
</Galaxy>
