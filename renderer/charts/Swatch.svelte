<script lang="ts">
  import type { Ink } from '@shared/figures/figure';
  import { classOrder, type Marker, markerOf, tokenOf } from './theme';

  const SHAPES: Record<Marker | 'line' | 'dashed', string> = {
    circle: 'M5 1a4 4 0 1 0 0 8a4 4 0 1 0 0-8',
    triangle: 'M5 .7L9.6 9H.4z',
    rect: 'M1.4 1.4h7.2v7.2H1.4z',
    rectRot: 'M5 .2L9.8 5L5 9.8L.2 5z',
    line: 'M0 3.8h10v2.4H0z',
    dashed: 'M0 4h4v2H0zM6 4h4v2H6z',
  };

  const { ink, shape }: { ink: Ink; shape?: 'line' | 'dashed' } = $props();
  const classes = classOrder();
</script>

<svg viewBox="0 0 10 10" aria-hidden="true" style:fill="var({tokenOf(ink, classes())})">
  <path d={SHAPES[shape ?? markerOf(ink, classes())]} />
</svg>

<style>
  svg {
    flex: none;
    width: 0.8em;
    height: 0.8em;
  }
</style>
