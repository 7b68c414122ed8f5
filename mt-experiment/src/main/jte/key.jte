@param int system
<b class="key" style="background: ${Report.getColor(system)}">${system + 1}</b>
