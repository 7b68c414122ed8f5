@import java.util.List
@param Report report
!{Results results = report.results();}
!{List<Results.SystemResult> systems = results.systems();}
!{Results.SystemResult baseline = systems.get(0);}
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${results.title()} – Tolk</title>
<style>
  :root { color-scheme: light dark; --rule: #8885; }
  body { font: 15px/1.45 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem; }
  h2 { margin-top: 2.2rem; }
  .wide { overflow-x: auto; }
  table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
  th, td { padding: .3rem .7rem; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
  .number { text-align: right; white-space: nowrap; }
  .significant { font-weight: bold; }
  small, .note { opacity: .75; font-weight: normal; overflow-wrap: anywhere; }
  .key { display: inline-block; min-width: 1.6em; border-radius: .8em; color: white; text-align: center; }
  figure { margin: 0; max-width: 48rem; }
  figcaption span { display: inline-block; margin: .15rem 1rem .15rem 0; overflow-wrap: anywhere; }
  svg text { font-size: 12px; fill: currentColor; }
  .grid { stroke: var(--rule); }
  polyline { fill: none; stroke-width: 2; }
  .series:hover polyline { stroke-width: 4; }
  summary { cursor: pointer; padding: .3rem 0; overflow-wrap: anywhere; }
  dl { display: grid; grid-template-columns: max-content 1fr; gap: .1rem 1rem; margin: .2rem 0 1rem; }
  dt { opacity: .75; }
  dd { margin: 0; overflow-wrap: anywhere; }
  h3 { font-size: 1em; margin: .6rem 0 0; }
</style>
</head>
<body>
<h1>${results.title()}</h1>
<p>Systems: ${systems.size()}. Test sentences: ${results.sentences()}. Figures are means over the seeds ${results.seeds().toString()}.</p>

<section id="scores">
<h2>Scores</h2>
<div class="wide"><table>
<thead><tr>
  <th></th>
  @for(String option : baseline.choices().keySet())<th>${option}</th>@endfor
  @for(Results.Score score : baseline.scores())<th class="number">${score.metric()}</th>@endfor
  <th class="number">training</th><th class="number">translating</th>
</tr></thead>
<tbody>
@for(int s = 0; s < systems.size(); s++)
<tr>
  <th>@template.key(s)</th>
  @for(String choice : systems.get(s).choices().values())<td>${choice}</td>@endfor
  @for(int m = 0; m < baseline.scores().size(); m++)
  !{Results.Score score = systems.get(s).scores().get(m);}
  <td class="number ${score.differsSignificantly() ? "significant" : ""}">
    ${Report.formatNumber(score.score(), 2)} ± ${Report.formatNumber(score.margin(), 2)}<br>
    <small>@if(s == 0)baseline@else${Report.formatSigned(score.score() - baseline.scores().get(m).score())}, p = ${Report.formatNumber(score.pValue(), 3)}@endif</small>
  </td>
  @endfor
  <td class="number">${Report.formatNumber(systems.get(s).sumTrainingSeconds(), 1)} s</td>
  <td class="number">${Report.formatNumber(systems.get(s).translationSeconds(), 1)} s</td>
</tr>
@endfor
</tbody>
</table></div>
<p class="note">± gives the 95% interval. Bold scores differ from the baseline with p &lt; 0.05, by paired bootstrap resampling.
@for(Results.Score score : baseline.scores())<br>${score.metric()}: ${score.signature()}@endfor
</p>
</section>

<section id="stages">
<h2>Time and memory by stage</h2>
<div class="wide"><table>
<thead><tr>
  <th>stage</th><th class="number">ran</th>
  @for(int s = 0; s < systems.size(); s++)<th class="number" title="${systems.get(s).name()}">@template.key(s)</th>@endfor
</tr></thead>
<tbody>
@for(String stage : report.getStageKinds())
<tr>
  <th>${stage}</th><td class="number">${results.stagesRun().getOrDefault(stage, 0)}×</td>
  @for(Results.SystemResult system : systems)<td class="number">${Report.formatCost(system, stage)}</td>@endfor
</tr>
@endfor
</tbody>
</table></div>
<p class="note">A shared stage ran once, and is shown for each system that uses it. Memory is the peak of the Java heap, without mapped files.</p>
</section>

<section id="tuning">
<h2>Tuning</h2>
@for(var chart : report.createTuningCharts().entrySet())
  @template.chart(report, chart.getValue(), "round", "Development " + chart.getKey())
@else
  <p>No system was tuned.</p>
@endfor
@for(String signature : report.getTuningSignatures())<p class="note">${signature}</p>@endfor
</section>

<section id="lengths">
<h2>BLEU by sentence length</h2>
@template.chart(report, report.createLengthChart(), "source tokens (and number of sentences)", "BLEU")
<p class="note">bleu: ${results.bleuByLengthSignature()}</p>
</section>

<section id="differences">
<h2>Where the systems differ most</h2>
<p class="note">Each against the baseline, by sentence chrF, with the first seed.</p>
@for(int s = 1; s < systems.size(); s++)
<details open="${s == 1}">
<summary>@template.key(s) ${systems.get(s).name()}</summary>
  @for(Results.Difference difference : systems.get(s).differences())
  <h3>Line ${difference.line()}: ${Report.formatSigned(difference.gain())}</h3>
  <dl>
    <dt>source</dt><dd dir="auto">${difference.source()}</dd>
    <dt>reference</dt><dd dir="auto">${difference.reference()}</dd>
    <dt>baseline</dt><dd dir="auto">${difference.baseline()}</dd>
    <dt>this system</dt><dd dir="auto">${difference.translation()}</dd>
  </dl>
  @else
  <p>Every sentence scores as the baseline's does.</p>
  @endfor
</details>
@endfor
</section>
</body>
</html>
