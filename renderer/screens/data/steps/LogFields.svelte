<script lang="ts">
  import type { PreparingStep } from '@shared/core/work/step';
  import type { StepFieldsProps } from './fields';

  const { column }: StepFieldsProps = $props();
  export function read(): PreparingStep {
    return { do: 'log', column: column.name, plusOne: column.numbers?.min === 0 };
  }
</script>
