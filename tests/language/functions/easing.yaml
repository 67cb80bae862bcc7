# Each curve at four points, and exactly 0 and 1 at and beyond its ends.
system: dataflow
variables:
  t: [0.15, 0.4, 0.8, 0.95]
  ends: [-1, 0, 1, 2]
nodes:
  exact: {type: MakeList, Items: [[0, 0, 1, 1], [0, 0, 1, 1], [0, 0, 1, 1]]}
  eased: {type: Ease, Progress: t.y, Curve: quad_out}
outputs:
  linear: ease(t, linear)
  curve_first: ease(quad_in, t.y)
  curve_quoted: ease(t.y, 'quad_in')
  as_node: eased
  sine_in: ease(t, sine_in)
  sine_out: ease(t, sine_out)
  sine_in_out: ease(t, sine_in_out)
  quad_in: ease(t, quad_in)
  quad_out: ease(t, quad_out)
  quad_in_out: ease(t, quad_in_out)
  cubic_in: ease(t, cubic_in)
  cubic_out: ease(t, cubic_out)
  cubic_in_out: ease(t, cubic_in_out)
  quart_in: ease(t, quart_in)
  quart_out: ease(t, quart_out)
  quart_in_out: ease(t, quart_in_out)
  quint_in: ease(t, quint_in)
  quint_out: ease(t, quint_out)
  quint_in_out: ease(t, quint_in_out)
  expo_in: ease(t, expo_in)
  expo_out: ease(t, expo_out)
  expo_in_out: ease(t, expo_in_out)
  circ_in: ease(t, circ_in)
  circ_out: ease(t, circ_out)
  circ_in_out: ease(t, circ_in_out)
  back_in: ease(t, back_in)
  back_out: ease(t, back_out)
  back_in_out: ease(t, back_in_out)
  elastic_in: ease(t, elastic_in)
  elastic_out: ease(t, elastic_out)
  elastic_in_out: ease(t, elastic_in_out)
  bounce_in: ease(t, bounce_in)
  bounce_out: ease(t, bounce_out)
  bounce_in_out: ease(t, bounce_in_out)
  sine_ends: list(sine_in(ends), sine_out(ends), sine_in_out(ends)) == exact
  quad_ends: list(quad_in(ends), quad_out(ends), quad_in_out(ends)) == exact
  cubic_ends: list(cubic_in(ends), cubic_out(ends), cubic_in_out(ends)) == exact
  quart_ends: list(quart_in(ends), quart_out(ends), quart_in_out(ends)) == exact
  quint_ends: list(quint_in(ends), quint_out(ends), quint_in_out(ends)) == exact
  expo_ends: list(expo_in(ends), expo_out(ends), expo_in_out(ends)) == exact
  circ_ends: list(circ_in(ends), circ_out(ends), circ_in_out(ends)) == exact
  back_ends: list(back_in(ends), back_out(ends), back_in_out(ends)) == exact
  elastic_ends: list(elastic_in(ends), elastic_out(ends), elastic_in_out(ends)) == exact
  bounce_ends: list(bounce_in(ends), bounce_out(ends), bounce_in_out(ends)) == exact
