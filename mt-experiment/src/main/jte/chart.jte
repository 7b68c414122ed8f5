@param Report report
@param Chart chart
@param String xLabel
@param String yLabel
<figure>
<svg viewBox="0 0 ${Chart.WIDTH} ${Chart.HEIGHT}" role="img" aria-label="${yLabel} by ${xLabel}">
@for(Chart.Tick tick : chart.yTicks())
  <line class="grid" x1="${Chart.LEFT}" x2="${Chart.RIGHT}" y1="${tick.position()}" y2="${tick.position()}"></line>
  <text x="${Chart.LEFT - 6}" y="${tick.position() + 4}" text-anchor="end">${tick.label()}</text>
@endfor
@for(Chart.Tick tick : chart.xTicks())
  <text x="${tick.position()}" y="${Chart.BOTTOM + 18}" text-anchor="middle">${tick.label()}</text>
@endfor
  <text x="${Chart.WIDTH / 2}" y="${Chart.HEIGHT - 6}" text-anchor="middle">${yLabel} by ${xLabel}</text>
@for(Chart.Line line : chart.lines())
  <g class="series" stroke="${Report.getColor(line.system())}" fill="${Report.getColor(line.system())}">
    <polyline points="${line.formatPoints()}"></polyline>
  @for(Chart.Point point : line.points())
    <circle cx="${point.x()}" cy="${point.y()}" r="3"><title>${report.results().systems().get(line.system()).name()}: ${Report.formatNumber(point.value(), 2)}</title></circle>
  @endfor
  </g>
@endfor
</svg>
<figcaption>
@for(int system : chart.lines().stream().map(Chart.Line::system).distinct().toList())
  <span>@template.key(system) ${report.results().systems().get(system).name()}</span>
@endfor
</figcaption>
</figure>
