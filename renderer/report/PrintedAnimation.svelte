<script lang="ts">
  import { sum } from 'd3-array';
  import { formatCount, formatPercent } from '@shared/core/format';
  import type { AnimationFrame } from '@shared/explain/surfaces/types';
  import { describeAxes } from '@shared/present/explore/axes';
  import type { KeyFrames } from '@shared/present/report/snapshot';
  import Legend from '../charts/Legend.svelte';
  import { classLegend, pairDrawing } from '../charts/pairs';
  import { drawSvg } from '../charts/svg';
  import { classOrder, readTheme } from '../charts/theme';

  const [WIDTH, HEIGHT] = [215, 190];
  const { plot, animation }: KeyFrames = $props();
  const classes = classOrder();

  function draw(frame: AnimationFrame): (holder: HTMLElement) => void {
    const drawing = pairDrawing(
      { plot, only: { x: 0, y: 1 }, brushed: null, fit: { frame, size: animation.size } },
      '',
      true,
    );
    return (holder) =>
      holder.replaceChildren(
        drawSvg(WIDTH, HEIGHT, (context) =>
          drawing.draw(context, WIDTH, HEIGHT, readTheme(holder, classes())),
        ),
      );
  }

  const accuracy = ({ confusion }: AnimationFrame): number =>
    sum(confusion, (counts, k) => counts[k]) / sum(confusion.flat());
</script>

<figure class="block">
  <strong>How it learned</strong>
  <div class="frames">
    {#each animation.frames as frame (frame.iteration)}
      <div>
        <p class="help">Iteration {formatCount(frame.iteration ?? 0)}: {formatPercent(accuracy(frame))}</p>
        <div
          class="plot"
          role="img"
          aria-label="The probabilities at iteration {frame.iteration}"
          {@attach draw(frame)}
        ></div>
      </div>
    {/each}
  </div>
  <Legend series={classLegend(plot.classes)} />
  <figcaption class="help">
    {animation.caption} Each row goes to its likelier class, whatever the cut-off. Rings mark those that are wrong;
    the accuracy is on the {animation.basis} rows. {describeAxes(plot.features)}
  </figcaption>
</figure>

<style>
  .frames {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
  }

  p {
    padding-left: 22%;
    text-align: center;
  }
</style>
