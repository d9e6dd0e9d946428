# Words that stand where a project's message may have a name, and that are none.
plain: >-
  a an the it its them this that these those your one all some any no not other more or and of in for to at on with from
  is are was were be file files path paths directory directories folder value argument arguments key field option name
  target targets module modules package packages library libraries header headers entry section symbol type function
  command source sources matching error errors version versions required dependency dependencies macro attribute method
  program executable tool tools item object resource variable configuration config build input output data test tests
  valid suitable compatible following specified requested necessary needed default support installation location which
  part parts way means route satisfying appropriate existing corresponding expected associated supported device
  member property definition declaration record result content task process service token action
  archive zip event but if when also manually first page user host local system binary script index element class parameter reference
  node patch child subprocess
