graph: hostile_text.yaml
steps:
  - start: "</script>"
  - send: "<i>poke</i>"
  - expect: {variables: {count: 2}, log: ['</script> &amp; ]]> \G\ </script><!--']}
